const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Verbs that make a tool a reader, unless a writing verb is there too. */
export const READS = words(`
  get list ls read search grep glob find lookup show view describe inspect browse fetch retrieve count peek preview
  cat diff blame explain extract scrape screenshot whoami ping think thinking sequentialthinking recall compare
`);

/** Nouns that make a reader of a name that ends in one and has no verb: `git_status`, but not `log_meal`. */
export const REPORTS = words(`
  status log logs history info stats statistics details metadata schema tree docs documentation summary version help
  diagnostics definition references hover overview replies weather forecast time
`);

/** What may stand before such a noun. Any other word there could be a verb that is not known here. */
export const SUBJECTS = words(`
  git docker container kubectl k8s helm pod pods node cluster db database table directory file project repo system server
  service job api browser page user account channel conversations slack github jira sentry current daily symbol
`);

/** Widely used tools that only read, though their names do not say so. */
export const KNOWN_READERS = words(`
  pull_request_read open_nodes convert_time resolve_library_id query_docs ask_question api_post_search
  browser_snapshot browser_console_messages browser_network_requests browser_take_screenshot take_snapshot take_screenshot
  query_prometheus query_loki_logs
`);

/** Verbs that make a tool a writer wherever they stand. */
export const WRITES = words(`
  add append apply approve assign attach ban cancel checkout clean clear click clone close configure copy cp
  create delete deploy destroy detach disable dismiss drop edit empty enable erase eval evaluate exec execute extend fill
  flush format fix generate grant import init insert install invite invoke kick kill launch make manage mark migrate mkdir
  modify move mutate mv navigate overwrite persist press promote prune publish purge put refresh register reject remove
  rename replace reset restart restore revert revoke rm rollback rotate save send set spawn stop submit subscribe switch
  sync terminate toggle touch transfer truncate unzip update upgrade upload upsert wipe write download dump
  alter forget ingest mute pop push reindex remember taint trash
`);

/** Words that write as verbs, but are nouns after a reading verb: `merge_branch`, but not `get_merge_request`. */
export const WRITES_AS_VERB = words(`
  accept acknowledge activate annotate archive backup bash block book build bump buy cache call capture change charge
  command comment commit compile complete confirm connect convert crawl dispatch draft drag duplicate email end export finish
  flag follow fork forward increment index join label like link load lock log login merge message new notify open order
  patch pause pay pin post print process provision pull queue react rebase record refund release render reply report
  request resolve resume run scale schedule select share shell sign sort stage star start stash store tag take terminal track
  transition trigger type use vote watch
`);

/** A reading verb does not read when the name also has one of these words. */
export const EXCEPTIONS: Readonly<Record<string, ReadonlySet<string>>> = {
  fetch: words("git remote"),
  extract: words("archive zip tar file files folder to function method variable frames audio"),
};

/** What follows one of these is a second verb: `find_and_modify`. */
export const CONJUNCTIONS = words("and or then");
