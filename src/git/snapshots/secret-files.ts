const SECRET_FILES = [
  /(^|\/)(\.env([._-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars)$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.backup)$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*$/i,
  /(^|\/)([._]netrc|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.vault-token|kubeconfig)$/i,
  /(^|\/)\.?(secrets?|credentials?|token|client_secret[^/]*|service[_-]?account[^/]*)\.(json|ya?ml|toml|ini|txt)$/i,
  /(^|\/)\.?(secrets?|credentials)$/i,
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.secrets)\/|(^|\/)\.docker\/config\.json$/i,
];
const TEMPLATE = /[._-](example|sample|template|dist|pub)(\.env)?$/i;

/** Whether a file with this path usually holds keys or passwords. */
export function looksSecret(path: string): boolean {
  return SECRET_FILES.some((pattern) => pattern.test(path)) && !TEMPLATE.test(path);
}
