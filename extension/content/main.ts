// The script that every page gets before its first action or search.
import { inputElementHandlers, inputHandlers } from "./act/handlers.ts";
import { watchLateScripts } from "./late-scripts.ts";
import { locateHandlers } from "./locate/handlers.ts";
import { offer } from "./methods.ts";
import { connect } from "./port.ts";
import { watchPasswords } from "./secrets/outgoing.ts";
import { widgetPageHandlers } from "./widgets/handlers.ts";

offer({ ...inputHandlers, ...locateHandlers, ...widgetPageHandlers }, inputElementHandlers);
watchPasswords();
watchLateScripts();
connect();
