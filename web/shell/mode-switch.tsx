import type { ModeView } from "../../src/http/wire.js";
import type { Mode } from "../../src/plan-mode/rules/mode.js";
import { useAction } from "../client/use-action.js";
import { useLive } from "../client/use-live.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { usePage } from "./page.js";

/** Two buttons and no toggle, so that a click on a mode can only ever choose that mode. */
export function ModeSwitch() {
  const { m } = usePage();
  const { data, error } = useLive<ModeView>("mode");
  const action = useAction();
  const choose = (mode: Mode) => action.run((client) => client.post("mode", { mode }));

  return (
    <>
      <fieldset class="mode-switch" aria-label={m.mode.label} data-mode={data?.mode}>
        {(["plan", "build"] as const).map((mode) => (
          <Button key={mode} title={m.mode.hints[mode]} aria-pressed={data?.mode === mode} onClick={() => choose(mode)}>
            {m.mode.names[mode]}
          </Button>
        ))}
      </fieldset>
      {data?.fault && <Notice tone="warning">{data.fault}</Notice>}
      <ErrorNotice error={action.error ?? (data && error)} />
    </>
  );
}
