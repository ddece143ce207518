import { expect, it } from "vitest";
import { preview, previewCall } from "./activity.js";

it.each([
  "export OPENAI_API_KEY=hunter2hunter2 && make",
  "AWS_SECRET_ACCESS_KEY='hunter2 x' deploy",
  'curl -H "Authorization: Bearer hunter2hunter2" localhost',
  "curl -u admin:hunter2 localhost",
  "psql postgres://app:hunter2@db/main",
  "mysql -u root -phunter2",
  "login --password hunter2",
  "DB_PASS=hunter2 make",
  "redis-cli -a hunter2",
  "aws configure set aws_secret_access_key hunter2",
  "npm config set //r/:_authToken hunter2",
  "git clone https://hunter2@git.example/a",
  "curl -H 'Cookie: a=1; session=hunter2' localhost",
  "open localhost/?access_token=hunter2&page=2",
  "use sk-hunter2hunter2hunter2 or ghp_hunter2hunter2hunter2",
  "-----BEGIN RSA PRIVATE KEY-----\nhunter2",
  "数据库密码：hunter2",
  { apiKey: "hunter2", text: '{"password": "hunter2"}' },
])("masks the credential in %j", (value) => {
  expect(preview(value)).not.toContain("hunter2");
  expect(preview(value)).toContain("***");
});

it("leaves the rest alone, on one short line", () => {
  expect(preview("git log -p\n  -- src/tokens.ts")).toBe("git log -p -- src/tokens.ts");
  expect(preview("Basic understanding of a bypass: none")).toBe("Basic understanding of a bypass: none");
  expect(preview("word ".repeat(1e6)).length).toBeLessThanOrEqual(160);
});

it("tells of a call to one of Taskkeel's own tools in plain words", () => {
  const note = { file: "note", text: "Log in with\npassword=hunter2", replace: true };
  expect(previewCall({ name: "task_note", input: note })).toBe("note · Log in with password=***");
  expect(previewCall({ name: "task_list", input: { id: 5, action: "advance" } })).toBe("advance · 5");
});
