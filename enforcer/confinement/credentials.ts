import { homedir } from "node:os";
import { join } from "node:path";

/** Where pi keeps the providers' keys. */
export function credentialFiles(): string[] {
  const folder = process.env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/)/, homedir()) || join(homedir(), ".pi", "agent");
  return ["auth.json", "models.json"].map((name) => join(folder, name));
}
