/** Start and stop `lazzi serve` from Node or Electron's main process. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Lazzi, LazziError } from "./index.js";

export interface Sidecar {
  lazzi: Lazzi;
  url: string;
  /** What could not load, and why. */
  notices: string[];
  stop(): Promise<void>;
}

/** Resolves once the model has loaded or failed. The sidecar exits when this process does. */
export async function startSidecar(program: string, options: string[] = []): Promise<Sidecar> {
  const child = spawn(program, ["serve", "--sidecar", ...options], { windowsHide: true });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-4000)));
  child.on("error", (error) => (log += error.message));
  const closed = new Promise<void>((resolve) => child.on("close", () => resolve()));
  const line = await Promise.race([
    new Promise<string>((resolve) => createInterface(child.stdout).once("line", resolve)),
    closed,
  ]);
  if (!line) throw new LazziError(`The sidecar did not start. ${log}`, 0);
  const { url, token, notices } = JSON.parse(line);
  const stop = () => (child.stdin.end(), closed);
  return { lazzi: new Lazzi(url, token), url, notices, stop };
}
