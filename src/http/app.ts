import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { TaskkeelError } from "../errors/errors.js";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { builtFolder } from "../files/built-folder.js";
import { createMcpServer } from "../mcp/server.js";
import { LANGUAGES } from "../messages/language.js";
import { Projects } from "../projects/projects.js";
import { oneLine } from "../text/lines.js";
import type { WorkspaceService } from "../workspace/service.js";
import { api } from "./api.js";
import { sameSiteOnly, tokenRequired } from "./guard.js";
import { type Env, type RequestContext, statusOf } from "./request.js";

/** In JSON, one byte of a note may take six. */
const NOTE_BODY_BYTES = 6 * LIMITS.noteBytes + LIMITS.httpBodyBytes;

export interface AppOptions {
  workspace: WorkspaceService;
  token: string;
  /** It is accepted like the token. `passOf` makes it. */
  pass?: string;
  demo?: boolean;
  chats?: boolean;
  /** The home folder of the user whose other projects are served too. Without one, there are no others. */
  projectsOf?: string;
}

/** The dashboard at `/`, the API under `/api`, and MCP at `/mcp`. */
export function createApp({ token, pass, demo = false, chats = false, ...options }: AppOptions): Hono<Env> {
  const workspace = options.workspace.with({ isRemote: true });
  const projects = new Projects(workspace, options.projectsOf);
  const app = new Hono<Env>();
  app.use(
    async (c, next) => {
      c.set("workspace", inLanguageOf(c, workspace));
      c.set("caller", { session: c.req.query("session") || undefined, agent: c.req.query("agent") || undefined });
      c.header("cache-control", "no-store");
      await next();
    },
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", "data:"],
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
      },
      strictTransportSecurity: false,
    }),
    sameSiteOnly,
  );

  // The page itself holds no data, and has to load before it can send a token.
  for (const path of ["/api/*", "/mcp"]) {
    app.use(path, tokenRequired(token, pass), limitBody, async (c, next) => {
      const id = c.req.query("project");
      const project = id ? await projects.open(id) : workspace;
      c.set("workspace", inLanguageOf(c, project.inScope(c.req.query("scope") ?? project.scope)));
      await next();
    });
  }
  app.route("/api", api({ scope: workspace.scope, demo, chats }, projects));
  app.all("/mcp", (c) => createMcpHandler(() => createMcpServer(c.var.workspace, c.var.caller)).fetch(c.req.raw));
  app.get("/*", serveStatic({ root: join(builtFolder(), "web") }));

  app.notFound((c) => {
    throw new TaskkeelError("not_found", (m) => m.unknownRoute(oneLine(`${c.req.method} ${c.req.path}`, 100)));
  });
  app.onError((error, c) => {
    const failure = c.var.workspace.failure(error);
    return c.json(failure, statusOf(failure.code));
  });
  return app;
}

function inLanguageOf(c: RequestContext, workspace: WorkspaceService): WorkspaceService {
  const language = LANGUAGES.find((each) => each === c.req.query("lang"));
  return language ? workspace.with({ language }) : workspace;
}

const limitBody: MiddlewareHandler<Env> = (c, next) => {
  const maxSize = c.req.path === "/api/note" ? NOTE_BODY_BYTES : LIMITS.httpBodyBytes;
  const onError = (): never => {
    // Left unread, the rest would break the next request on this connection.
    c.req.raw.body?.pipeTo(new WritableStream()).catch(() => undefined);
    throw tooLarge("body", maxSize);
  };
  return bodyLimit({ maxSize, onError })(c, next);
};
