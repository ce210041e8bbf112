// What each button or form in `html` that matches the selector would send, with the choices that its fields offer.
([html, selector]) => [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(selector)].map((element) => {
  const form = element.matches("form") ? element : element.form;
  const own = (name) => element.getAttribute(name);
  const fields = [...(form ? new FormData(form) : [])].filter(([, value]) => typeof value === "string");
  if (element !== form && own("name")) fields.push([own("name"), own("value") ?? ""]);
  fields.push(...Object.entries(JSON.parse(own("hx-vals") ?? "{}")).map(([name, value]) => [name, `${value}`]));
  const choices = {};
  for (const choice of form?.querySelectorAll("option:enabled, [type=radio]:enabled, [type=checkbox]:enabled") ?? []) {
    (choices[(choice.closest("select") ?? choice).name] ??= []).push(choice.value);
  }
  const address = own("hx-get") ?? own("hx-post") ?? own("href") ?? form?.getAttribute("hx-post") ?? form?.getAttribute("action");
  return { address, fields, choices, attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])) };
})
