export const TASK_FOLDERS = ["current", "open", "archive"];

/** What a root holds besides its config and its templates. */
export const DATA_FOLDERS = [...TASK_FOLDERS, "scopes", "state"];

/** It is there while Plan mode is on, so that deleting `state/` does not turn that off. */
export const PLAN_MARK = "plan-mode";

/** The paths within a scope that may hold what a person typed. */
export const TYPED_WORDS = /^state\/(session|callers|trails|memories|sessions|agents|activity)[./]|\/trail\.jsonl$/;

export const CONFIG_NAMES = ["config.yaml", "config.json"];

export const ROOT_GITIGNORE = `# Tasks stay out of git. The config and the templates can be committed.
/*
!/config.yaml
!/config.json
!/templates/
`;

/** The config of a root that a person has made outside git. */
export const SHARED_ROOT_CONFIG = "# While this file is here, the folders below share this project's tasks.\n";
