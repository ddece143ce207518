// A password has no shape of its own, so only the words around it give it away. secretlint has no rules for that.

export const MASK = "***";

const QUOTED = String.raw`\\?"[^"\n]*"?|'[^'\n]*'?|\x60[^\x60\n]*\x60?`;
/** What follows a secret's name in prose, in a type or in a setting, as in "password: must be long" or `max_tokens=4096`. */
const NO_SECRET = String.raw`(?:\d{1,3}|(?<=tokens[=: ]{1,2})\d+|true|false|none|null|nil|undefined|str|string|must|should|use|at|the|an?|is|not?|only|flag|option|required|name|id|[a-z]+_(?:token|key|id))(?=$|[\s,;)]|\.(?:\s|$))|[\u4e00-\u9fff]`;
const VALUE = String.raw`(?!${NO_SECRET})(?:${QUOTED}|[^\s"'\x60&;,\uff0c\u3002]+)`;
/** A value that is no ordinary word or number: it has both a letter and a digit. */
const ODD_VALUE = String.raw`(?=\\?["'\x60]?(?=[^\s"'\x60]{0,80}\d)(?=[^\s"'\x60]{0,80}[a-z])[!-~]{8})${VALUE}`;
/** The rest of one command's arguments, which may go on after a backslash. */
const ARGUMENTS = String.raw`(?:[^|;&\n]|(?<=\\)\n){0,300}?`;

/** Names that always mean a secret, and those that are everyday words too, as in "the key is speed". */
const SECRET_NAME = `(?:secret|passw(?:or)?d|passphrase|(?<=[_-])(?:token|pass|pwd|sk)|(?:api|access|secret|private|auth|account|license|master)[_ -]?(?:key|token))`;
const VAGUE_NAME = `(?:key|token|(?<![a-z])pass|pwd|(?<![a-z])pw|cred(?:ential)?|cookie|authorization|secret|passw(?:or)?d)s?`;
const CHINESE_NAME = "(?:密码|密钥|口令|令牌)";
/** What may close a name: a suffix such as `_PROD`, a quotation mark, or Markdown's emphasis. */
const NAME_END = String.raw`(?:_\w{1,20})?(?:\\?["'\x60]\]?|[*_]{1,2})?`;
const COLON = String.raw` {0,20}(?:: ?&?[\w<>[\]]{1,20} =(?=\s)|:=|=>|[:\uff1a=](?![=:]))(?:[*_]{1,2}(?=\s))?[ \t]{0,20}`;

/** Programs that take a password after a short flag, which means something else to other programs. */
const PASSWORD_FLAGS = {
  "mysql\\w*|mariadb|sshpass|mongo\\w*|(?:docker|podman|az|oc|cf|helm registry) login|7za?": "-p ?",
  "redis-cli|valkey-cli": "-a ",
  "sqlcmd|unzip|zip": "-P ?",
  "ldap\\w+|security add-\\w+-password": "-w ",
  "gh secret set": "(?:--body|-b)[ =]",
  "az keyvault secret set|aws ssm put-parameter": "--value[ =]",
  openssl: "-k ",
  vault: "login (?!-)",
};
const READS_SECRET_FROM_STDIN = String.raw`(?:--password-stdin|--with-token|\bsudo${ARGUMENTS} -\w*S|\b(?:ch)?passwd\b|\bsecrets? (?:set|put|create)\b|--passphrase-fd)`;

const rule = (lead: string, secret: string, flags = "gi"): RegExp => new RegExp(`(${lead})${secret}`, flags);

/** In each, the first group is what leads up to the secret, and stays. */
const RULES = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----).*?(?=-----END |$)/gs,
  // The end of a key whose start was cut off.
  /(^|\n)(?:[\w+/=]{1,80}\n){1,100}(?=-----END [A-Z ]*PRIVATE KEY)/g,
  /(\b(?:Authorization|Cookie)\\?["']?: *\\?["']?)[^"'\n]+/gi,
  /(\bBearer +)(?=\S{0,80}[\d_.-])[\w.~+/=-]{6,}/gi,

  // In an address.
  /(:\/\/)[\w-]{20,200}(?=:[^\s/@]{0,300}@)/g,
  /(:\/\/(?:[^\s/:@]{0,200}:)?)(?!git@)[^\s/]{1,300}(?=@)/g,
  /(:\/\/[^\s/:@]{1,200}:)(?!\d+\/)[^\s@]{1,300}(?=@)/g,
  /(\/\/hooks\.slack\.com\/|\/api\/webhooks\/)\S+/g,
  /(\/bot|\b)\d{8,12}:[\w-]{30,}/g,
  /(\/bot)\d+:[\w-]+/g,
  /([?&](?:sig|signature|X-Amz-Signature)=)[^\s&"']+/gi,

  // In a command.
  ...Object.entries(PASSWORD_FLAGS).map(([programs, flag]) =>
    rule(`\\b(?:${programs})\\b${ARGUMENTS} ${flag}`, VALUE, "g"),
  ),
  rule(String.raw`\bcurl\b${ARGUMENTS} (?:-u|--user)[ =]?["']?[^\s:]{1,200}:`, String.raw`[^\s"']+`),
  rule(String.raw`\bhtpasswd -\w*b\w* (?:\S+ ){1,2}`, String.raw`\S+(?= *(?:$|[|;&>\n]))`),
  rule(
    String.raw`\b(?:echo|printf) +(?:-\w+ +|["']?%s\S{0,4} +)?`,
    String.raw`${VALUE}(?= *\|${ARGUMENTS}${READS_SECRET_FROM_STDIN})`,
    "g",
  ),
  rule(`${READS_SECRET_FROM_STDIN}${ARGUMENTS}<<< *`, VALUE, "g"),
  rule(
    String.raw`(?:--[\w-]{0,40}?${VAGUE_NAME}|--secret-string|-(?:store|key)pass|\bset +\S{0,80}?${VAGUE_NAME}(?<=[\w.:]{9}))(?: +|=)(?!-)`,
    VALUE,
  ),
  rule(String.raw`\b(?:PASSWORD|IDENTIFIED (?:WITH \w+ )?BY)[ (]+N?`, String.raw`(?:'[^'\n]*'|\\?"[^"\n]*"(?! [a-z]))`),

  // After a name.
  rule(`(?:${SECRET_NAME}|${CHINESE_NAME})${NAME_END}${COLON}`, VALUE),
  rule(String.raw`${VAGUE_NAME}(?:_\w{1,20})?=(?![=>]|\d{1,6}\b)`, VALUE),
  rule(
    String.raw`${VAGUE_NAME}(?<!--- pass)${NAME_END}(?:${COLON}|(?: (?:for|to|of)(?: \S{1,40}){1,4}?)? (?:is|was|to):? | )`,
    ODD_VALUE,
  ),
  rule(`(?:${CHINESE_NAME}|${VAGUE_NAME}(?= ?[是为])) ?(?:是|为|改成|改为)? *`, ODD_VALUE),
  rule(`${SECRET_NAME} is:? `, `(?:${QUOTED})`),
  // On the next line, in the next cell of a table, or as the value of a named variable in YAML.
  rule(String.raw`${SECRET_NAME}${NAME_END}(?:[:\uff1a](?:\*\*)?\s{1,20}| {0,40}\| {0,40})`, ODD_VALUE),
  rule(String.raw`${SECRET_NAME}${NAME_END}\n {0,40}value: `, VALUE),
  rule("<(?:password|secret|token|apikey)>", "[^<\\n]+"),

  // secretlint wants a token at its full length. These are common enough to mask when they are cut short.
  /()\b(?:[sprx]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_(?![a-z]+_)|hf_|hvs\.|pypi-|whsec_|xai-|gsk_|AKIA|ASIA|AIza|eyJ)[\w.-]{12,}/g,
];

export function maskByContext(text: string): string {
  return RULES.reduce((rest, secret) => rest.replace(secret, `$1${MASK}`), text);
}

const ASKS_FOR_SECRET = new RegExp(`${SECRET_NAME}|${CHINESE_NAME}|\\b(?:token|credentials?)\\b`, "i");
/** A word with both a letter and a digit, or an answer that is one long word and nothing else. */
const SECRET_IN_ANSWER = /(?<![!-~])(?=[!-~]{0,80}\d)(?=[!-~]{0,80}[a-z])[!-~]{6,}|^[!-~]{8,}$/gi;

/** The answer to "What is the sudo password?" has nothing but the question to give it away. */
export function maskAnswer(question: string | undefined, answer: string): string {
  return ASKS_FOR_SECRET.test(question ?? "") && !/\b(?:which|where|shall|should)\b|哪/i.test(question ?? "")
    ? answer.replace(SECRET_IN_ANSWER, MASK)
    : answer;
}
