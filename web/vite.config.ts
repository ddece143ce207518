import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath, type Plugin } from "vite";

const ENGINE = normalizePath(fileURLToPath(new URL("../src/", import.meta.url)));

/** A sandboxed frame has no origin, so a module or a `crossorigin` asset would load there only with CORS headers. */
const classicAssets: Plugin = {
  name: "classic-assets",
  apply: "build",
  transformIndexHtml: {
    order: "post",
    handler: (html) => html.replace('type="module"', "defer").replaceAll(" crossorigin", ""),
  },
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  publicDir: false,
  plugins: [classicAssets],
  resolve: { alias: { entities: fileURLToPath(new URL("markdown/entities.ts", import.meta.url)) } },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    cssCodeSplit: false,
    modulePreload: false,
    rolldownOptions: {
      // The page borrows a few rules from the engine, and must not get all that their files import.
      treeshake: { moduleSideEffects: (id) => !id.startsWith(ENGINE) },
      output: { format: "iife", entryFileNames: "app.js", assetFileNames: "app[extname]" },
    },
  },
});
