// Plain JavaScript, because Node strips no types under node_modules.
import { createJiti } from "jiti";

await createJiti(import.meta.url).import(process.argv[2]);
