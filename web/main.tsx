import { render } from "preact";
import { httpClient } from "./client/http-client.js";
import { App } from "./shell/app.js";
import "./styles/index.css";

const token = new URLSearchParams(location.search).get("token") ?? undefined;
render(<App client={httpClient(token)} />, document.body);
