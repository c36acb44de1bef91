// Swagger UI, made to show numbers exactly.

// Swagger UI indents an answer by parsing it, which rounds big integers. This only adds white
// space, and keeps a row of numbers on one line.
function indented(json) {
  let depth = 0;
  const newLine = (change) => `\n${"  ".repeat(Math.max(0, (depth += change)))}`;
  return json
    .trim()
    .replace(/"(?:[^"\\]|\\.)*"|\[(?:[-\w,.]|"[-\d./]*")*\]|\{\}|[[\]{},:]|\s+/g, (token) => {
      if (token === "[" || token === "{") return token + newLine(1);
      if (token === "]" || token === "}") return newLine(-1) + token;
      if (token === ",") return token + newLine(0);
      return token === ":" ? ": " : token.trim();
    });
}

const exactAnswers = {
  wrapComponents: {
    responseBody:
      (Original, { React, getComponent }) =>
      (props) => {
        if (!/json/.test(props.contentType) || typeof props.content !== "string") {
          return React.createElement(Original, props);
        }
        const options = {
          language: "json",
          downloadable: true,
          fileName: "answer.json",
          canCopy: true,
        };
        const answer = React.createElement(
          getComponent("HighlightCode", true),
          options,
          indented(props.content),
        );
        return React.createElement(
          "div",
          null,
          React.createElement("h5", null, "Response body"),
          answer,
        );
      },
  },
};

SwaggerUIBundle({
  // In full, since the contract's server is relative to it.
  url: new URL("openapi.yaml", location).href,
  dom_id: "#swagger-ui",
  deepLinking: true,
  validatorUrl: null, // it would send the contract's address to another site
  plugins: [exactAnswers],
});
