import { render } from "preact";
import { type AstrBotBridge, astrBotTransport } from "./client/astrbot-transport.js";
import { httpTransport } from "./client/http-transport.js";
import { findToken, keepToken } from "./client/kept-token.js";
import { App } from "./shell/app.js";
import type { Look } from "./shell/route.js";
import "./styles/index.css";

const bridge = (window as { AstrBotPluginPage?: AstrBotBridge }).AstrBotPluginPage;

if (bridge) {
  const transport = astrBotTransport(bridge);
  bridge.onContext(({ locale = "", isDark }) => {
    const look: Look = { lang: locale.startsWith("zh") ? "zh" : "en", theme: isDark ? "dark" : "light" };
    render(<App transport={transport} look={look} />, document.body);
  });
} else {
  render(<App transport={httpTransport(findToken(), keepToken)} />, document.body);
}
