import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icon.js";

interface ButtonProps extends ComponentProps<"button"> {
  icon?: IconName;
  /** The name and the tooltip of one that shows only its icon. */
  label?: string;
}

export function Button({ icon, label, children, ...attributes }: ButtonProps) {
  return (
    <button type="button" aria-label={label} title={label} {...attributes}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
