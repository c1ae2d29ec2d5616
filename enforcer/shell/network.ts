import { type Argument, literal, parseOptions, refuse } from "./arguments.ts";

const CURL_OPTIONS = `-s --silent -S --show-error -f --fail -L --location -I --head -i --include -v --verbose -k --insecure
  -g --globoff -4 -6 -V --version --compressed -m= --max-time= --connect-timeout= --retry= -H= --header= -A=
  --user-agent= -r= --range= -X= --request= -o= --output= -D= --dump-header= -w= --write-out=`;
const WGET_OPTIONS = `-q --quiet -nv --no-verbose -S --server-response --spider -T= --timeout= -t= --tries= --header= -U=
  --user-agent= -O= --output-document= -V --version`;

function refuseUnlessShown(targets: Argument[], urls: Argument[]): void {
  const file = targets.map(literal).find((target) => !["-", "/dev/null", "/dev/stdout"].includes(target));
  if (file !== undefined) refuse(`it would write ${file}`);
  const other = urls.map(literal).find((url) => /^(?!https?:)[^/]*:\/|^[^/]*[{[]/i.test(url));
  if (other) refuse(`${other} is not a web address`);
}

export function curl(args: Argument[]): void {
  const { operands, values } = parseOptions(args, CURL_OPTIONS);
  refuseUnlessShown(values("-o --output -D --dump-header"), operands);
  const method = values("-X --request").find((value) => !/^(GET|HEAD)$/.test(literal(value)));
  if (method) refuse(`${method.text} can change things on the server`);
  if (values("-w --write-out").some((format) => /^@|%output/.test(literal(format)))) refuse("-w could write a file");
}

export function wget(args: Argument[]): void {
  const { operands, values, has } = parseOptions(args, WGET_OPTIONS);
  refuseUnlessShown(values("-O --output-document"), operands);
  if (operands.length > 0 && !has("-O --output-document --spider")) refuse("it would save a file; add -O -");
}
