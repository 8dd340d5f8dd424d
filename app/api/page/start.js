// A null validatorUrl keeps the page from sending the spec to a public validator.
SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#api",
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
});
