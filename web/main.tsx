import { render } from "preact";
import { type AstrBotBridge, astrBotTransport } from "./client/astrbot-transport.js";
import { clientOver } from "./client/client.js";
import { httpTransport } from "./client/http-transport.js";
import { findToken, keepToken } from "./client/kept-token.js";
import { App } from "./shell/app.js";
import type { Look } from "./shell/route.js";
import "./styles/index.css";

const bridge = (window as { AstrBotPluginPage?: AstrBotBridge }).AstrBotPluginPage;

if (bridge) {
  const client = clientOver(astrBotTransport(bridge));
  bridge.onContext(({ locale = "", isDark }) => {
    const look: Look = { lang: locale.startsWith("zh") ? "zh" : "en", theme: isDark ? "dark" : "light" };
    render(<App client={client} look={look} />, document.body);
  });
} else {
  render(<App client={clientOver(httpTransport(findToken(), keepToken))} />, document.body);
}
