import { useEffect, useState } from "preact/hooks";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { useNotifications } from "./use-notifications.js";

const STORAGE_KEY = "taskkeel-notifications";

/** Browsers give none to a sandboxed frame, or to plain HTTP from another machine. */
export function canNotify(): boolean {
  return isSecureContext && origin !== "null" && "Notification" in window;
}

/** The choice holds for every tab of this server. */
export function NotificationSwitch() {
  const { m } = usePage();
  const isOn = () => Notification.permission === "granted" && localStorage.getItem(STORAGE_KEY) !== null;
  const [on, setOn] = useState(isOn);
  const [refused, setRefused] = useState(false);
  useNotifications(on);
  useEffect(() => {
    const follow = () => setOn(isOn());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);

  const toggle = async () => {
    if (on) localStorage.removeItem(STORAGE_KEY);
    else if ((await Notification.requestPermission()) === "granted") localStorage.setItem(STORAGE_KEY, "on");
    setRefused(Notification.permission === "denied" && !refused);
    setOn(isOn());
  };

  return (
    <span class="notification-switch">
      <Button
        class="quiet square"
        icon={on ? "bell" : "muted"}
        label={m.notifications.label}
        aria-pressed={on}
        onClick={toggle}
        onBlur={() => setRefused(false)}
      />
      {refused && <Notice tone="warning">{m.notifications.refused}</Notice>}
    </span>
  );
}
