import { readFileSync } from "node:fs";
import Handlebars from "handlebars";

const compiled = new Map<string, Handlebars.TemplateDelegate>();

/** Renders `templates/{name}.hbs`. A missing variable is an error, and only HTML templates escape their values. */
export function render(name: string, values: object): string {
  let template = compiled.get(name);
  if (!template) {
    const source = readFileSync(new URL(`./${name}.hbs`, import.meta.url), "utf8");
    template = Handlebars.compile(source, { strict: true, noEscape: !name.endsWith(".html") });
    compiled.set(name, template);
  }
  return template(values);
}
