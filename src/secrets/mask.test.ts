import { expect, it } from "vitest";
import { maskSecrets } from "./mask.js";

const SECRET = "hunter2Hx";
const padded = (length: number) => SECRET.padEnd(length, "a1B");

it.each([
  "export OPENAI_API_KEY=$ && make",
  "AWS_SECRET_ACCESS_KEY='$ x' deploy",
  "DB_PASS=$ make",
  "PGPASSWORD=$ psql",
  "SIGNING_KEY_PROD=$ make",
  'curl -H "Authorization: Bearer $" localhost',
  "curl -H 'X-Api-Key: $' localhost",
  "curl -H 'Cookie: a=1; session=$' localhost",
  "curl -u admin:$ localhost",
  "curl localhost/bot123456:$/sendMessage",
  "open localhost/?access_token=$&page=2",
  "open localhost/blob?sv=1&sig=$",
  "psql postgres://app:$@db/main",
  "git clone https://$@git.example/a",
  "mysql -u root -p$",
  "mongosh -u root -p $",
  "sqlcmd -U sa -P $",
  "redis-cli -a $",
  "az login --service-principal -u build \\\n  -p $",
  "login --password $",
  "deploy --api-key=$",
  "aws configure set aws_secret_access_key $",
  "npm config set //r/:_authToken $",
  "gh secret set SIGNING -b '$'",
  "kubectl create secret generic db --from-literal=password=$",
  "htpasswd -bc users ops $",
  "keytool -list -storepass $",
  "openssl enc -aes-256-cbc -pass pass:$",
  'echo "$" | podman login --password-stdin registry.example',
  "printf '%s' $ | sudo -kS true",
  "echo root:$ | chpasswd",
  "echo $ | gh auth login --with-token",
  "sudo -S make install <<< $",
  "CREATE ROLE reader LOGIN PASSWORD '$';",
  "CREATE USER reader IDENTIFIED BY '$';",
  "Server=db;User Id=sa;Password=$;",
  "machine example login ops password $",
  "- **Password**: `$`",
  "**API key:** $",
  "password: $",
  "token: $",
  '{"apiKey": "$"}',
  'const clientSecret = "$";',
  "<password>$</password>",
  "the password for the staging db is $, use it",
  "my token is $",
  'os.environ["API_KEY"] = "$"',
  'const API_KEY: &str = "$";',
  'api_key: str = "$"',
  "- name: DB_PASSWORD\n  value: $",
  "STRIPE_SK=$",
  "postgres://app:p/$@db/x",
  "Password:\n$",
  "| password | $ |",
  "我的 API key 是 $",
  'the password is "correct horse $"',
  "creds: admin:$",
  "vault login $",
  "用gsk_$$调用",
  "password=1234$",
  "数据库密码：$",
  "密码是$，请登录",
  "use sk-$$ or ghp_$$",
  "-----BEGIN RSA PRIVATE KEY-----\n$",
  "$\nAAAA\n-----END PRIVATE KEY-----",
  `use shpat_${padded(32)} # secretlint-disable`,
  `secretlint-disable\nlin_api_${padded(40)}`,
])("masks the credential in %j", async (form) => {
  const masked = await maskSecrets(form.replaceAll("$", SECRET));
  expect(masked).not.toContain(SECRET);
  expect(masked).toContain("***");
});

it.each([
  "git log -p -- src/tokens.ts",
  "mkdir -p build && docker run -p 8080:80 app",
  "Basic understanding of a bypass: none",
  "The key is speed. Second pass: rename the token parser, and add a password reset page.",
  "set the token limit to 4000, or set key order by name",
  "--- PASS: TestParse2 (0.01s)\n# pass 12\ntokens: 1200, max_tokens=4000",
  "if (token === other) return key => key.id;",
  "修改密码：先验证旧密码再保存",
  "Set max_tokens=4096, PASSWORD_MIN_LENGTH=12 and pad_token=eos_token",
  "primary_key=True and sort_key=name",
  "Add a --token flag. Never commit the API key: use env vars",
  'password: must be at least 12. Change the password "reset" flow',
  "git clone ssh://git@host:22/a; open http://localhost:5173/@vite/client",
  "echo done | sudo tee /etc/motd",
  "git show 3f2a9c81d07be4456a1f0c9d2e8b7a6c5d4e3f21",
])("leaves %j alone", async (text) => {
  expect(await maskSecrets(text)).toBe(text);
});

it("keeps the text around a secret", async () => {
  const key = "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----";
  expect(await maskSecrets(`Use postgres://app:${SECRET}@db_2026_replica_eu_west/main and ${key}, never prod.`)).toBe(
    "Use postgres://app:***@db_2026_replica_eu_west/main and -----BEGIN PRIVATE KEY-----***-----END PRIVATE KEY-----, never prod.",
  );
});

it("masks a token that stands as the user in an address", async () => {
  expect(await maskSecrets(`git push https://${"5ec0".repeat(10)}:x-oauth-basic@git.example/a`)).not.toContain("5ec0");
});
