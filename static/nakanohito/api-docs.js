const root = document.getElementById("swagger-ui");

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: true,
  // Capitals first, which puts the OpenAI-compatible API on top.
  tagsSorter: (one, other) => (one < other ? -1 : 1),
  defaultModelsExpandDepth: 0,
  // The default sends the description to an outside validator.
  validatorUrl: null,
  requestInterceptor(request) {
    if (request.method && request.method !== "GET") request.headers["X-CSRFToken"] = root.dataset.csrfToken;
    return request;
  },
});
