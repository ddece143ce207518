import { listed } from "./flags.js";

const HARMLESS = "LANG LANGUAGE TZ TERM COLUMNS LINES IFS CI NO_COLOR FORCE_COLOR CLICOLOR GIT_OPTIONAL_LOCKS";

/** Whether a reader may be given `NAME=value`. Nobody knows what another variable makes a program do. */
export function isHarmlessExport(assignment: string): boolean {
  return listed(HARMLESS, assignment.replace(/=.*/s, "")) || /^(LC_\w+=|(GIT_|GH_)?PAGER=(cat)?$)/.test(assignment);
}

const STEERING = "_ path IFS ENV PS0 PS1 PS4 PROMPT_COMMAND REPLY PWD OLDPWD VISUAL BROWSER TMPDIR ZDOTDIR GZIP UNZIP";
const STEERING_START = /^(BASH|SHELL|LESS|PYTHON|RUST|GO[A-Z]|(GIT|GH|LD|DYLD|XDG|SSH|NODE|NPM|npm|PIP|CARGO|DOCKER)_)/;
const STEERING_END = /^(CD|AWK|MAN|\w+_)?(PATH|HOME|PAGER|EDITOR|OPTIONS|OPTS)$/;

/** Whether a variable steers the shell, or may be exported already, so that a plain assignment reaches programs. */
export function isSteering(name: string): boolean {
  return listed(STEERING, name) || STEERING_START.test(name) || STEERING_END.test(name);
}
