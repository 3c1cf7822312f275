/** The folder and the variables that ranks start with on this host. */

import { delimiter, dirname } from "node:path";

export interface Surroundings {
  cwd: string;
  /** Added to the variables of the login. `undefined` removes one. */
  env: NodeJS.ProcessEnv;
  /** The folders of the project that are on the launcher's PATH, such as `node_modules/.bin`. */
  path: string[];
}

/** This Node comes first on the PATH, as the login may have none there, or an older one. */
export function variablesIn({ env, path }: Surroundings): NodeJS.ProcessEnv {
  const PATH = [...path, dirname(process.execPath), process.env.PATH ?? []].flat().join(delimiter);
  return { ...process.env, PATH, ...env };
}
