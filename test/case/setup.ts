import { existsSync, mkdtempSync } from "node:fs";
import { basename, join } from "node:path";

// Only the tests use the mount, which is too slow for the runner's own files.
const { CASE_TMPDIR: mount = "" } = process.env;
if (
  !mount ||
  !existsSync(
    join(
      mount,
      basename(mkdtempSync(join(mount, "caf\u00e9")))
        .toUpperCase()
        .normalize("NFD"),
    ),
  )
)
  throw new Error("This suite needs a file system that ignores case. Run it with npm run e2e -- case.");
process.env.TMPDIR = mount;
