import { SERVER_NAME } from "../hooks/adapter.js";

/**
 * By key, with dots between levels, what keeps a host from using Taskkeel: the value of a switch, which the strongest
 * layer that has it decides, or a test of a list, which any layer can meet.
 */
export type Switches = Record<string, boolean | ((items: unknown[]) => boolean)>;

export const listsServer = (items: unknown[]): boolean => items.includes(SERVER_NAME);

/** `layers` go from the weakest to the strongest. */
export function switchedOff(
  layers: { path: string; get(keys: string[]): unknown }[],
  switches: Switches,
): { file: string; key: string }[] {
  return Object.entries(switches).flatMap(([key, off]) => {
    const found = layers
      .map((layer) => ({ file: layer.path, value: layer.get(key.split(".")) }))
      .filter(({ value }) => value !== undefined);
    const guilty =
      typeof off === "boolean"
        ? found.slice(-1).filter(({ value }) => Boolean(value) === off)
        : found.filter(({ value }) => off([value].flat()));
    return guilty.map(({ file }) => ({ file, key }));
  });
}
