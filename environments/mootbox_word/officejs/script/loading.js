// Every form of load's argument, as paths such as "font/bold".

function loading(options) {
  const listed = (names) => [names ?? []].flat().flatMap((each) => String(each).split(","));
  const chosen = (object, prefix) =>
    Object.entries(object).flatMap(([name, value]) => {
      if (name === "$top" || name === "$skip" || !value) return [];
      return typeof value === "object" ? chosen(value, `${prefix}${name}/`) : [prefix + name];
    });
  let paths, top, skip;
  if (options === null || typeof options !== "object" || Array.isArray(options)) {
    paths = listed(options);
  } else if (["select", "expand", "top", "skip"].some((key) => key in options && options[key] !== true)) {
    const selected = listed(options.select);
    const isNamed = (link) => selected.some((path) => path.trim().startsWith(`${link.trim()}/`));
    paths = [...(selected.length ? selected : ["*"]), ...listed(options.expand).filter((link) => !isNamed(link))];
    ({ top, skip } = options);
  } else {
    paths = chosen(options, "");
    ({ $top: top, $skip: skip } = options);
  }
  return { load: paths.map((path) => path.trim().replace("$all", "*")).filter(Boolean), top, skip };
}
