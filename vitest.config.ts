import { defineConfig } from "vitest/config";

const suite = (name: string, include: string[], timeout: number, ...setup: string[]) => ({
  test: { name, include, testTimeout: timeout, hookTimeout: timeout, setupFiles: ["test/support/setup.ts", ...setup] },
});

export default defineConfig({
  test: {
    projects: [
      suite("unit", ["src/**/*.test.ts", "test/*.test.ts", "test/{promises,conformance}/*.test.ts"], 120_000),
      // The same tests again on the next major version of the AI SDK.
      {
        ...suite("ai7", ["src/agent/react-agent.test.ts", "src/adapters/ai-sdk*.test.ts"], 120_000),
        resolve: { alias: [{ find: /^ai$/, replacement: "ai7" }] },
      },
      suite("commands", ["test/commands/*.test.ts"], 120_000),
      // These again, with the temporary folder on a file system like that of macOS.
      suite(
        "case",
        [
          "test/case/*.test.ts",
          "test/commands/{code,snapshots}.test.ts",
          "test/run/jobs.test.ts",
          "src/git/snapshots/*.test.ts",
          "src/store/files/*.test.ts",
        ],
        300_000,
        "test/case/setup.ts",
      ),
      suite("disk", ["test/disk/*.test.ts"], 60_000),
      suite("shell", ["test/shell/*.test.ts"], 120_000),
      suite("powershell", ["test/powershell/*.test.ts"], 80_000),
      suite("run", ["test/run/*.test.ts"], 120_000),
      suite("stress", ["test/stress/*.test.ts"], 300_000),
      suite("install", ["test/install/*.test.ts"], 120_000),
      suite("web", ["test/web/*.test.ts"], 60_000),
      suite("astrbot", ["test/astrbot/*.test.ts"], 180_000),
      suite("python", ["test/python/*.test.ts"], 120_000),
      suite("windows", ["test/windows/*.test.ts"], 120_000),
      suite("postgres", ["test/postgres/*.test.ts"], 120_000),
      suite("hosts", ["test/hosts/*.test.ts"], 90_000),
      suite("record", ["test/conformance/record.ts"], 180_000),
      suite("claude", ["test/claude/*.test.ts"], 300_000),
    ],
  },
});
