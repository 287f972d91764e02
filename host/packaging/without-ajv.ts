// Takes the place of the MCP SDK's JSON Schema validator in the build, since loading Ajv slows every start.
// The SDK needs it only for elicitation and for tools with an output schema, and Widgeon has neither.
export class AjvJsonSchemaValidator {
  getValidator(): never {
    throw new Error("Widgeon is built without Ajv. Remove the alias in vite.config.ts to validate by JSON Schema.");
  }
}
