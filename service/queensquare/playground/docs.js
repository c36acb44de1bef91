// The validator is off because it would send the contract's address to another site.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#swagger-ui", validatorUrl: null, deepLinking: true });
