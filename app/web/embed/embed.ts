// The entry of embed.js: the element, and code fences as elements. All else loads on demand.

import { defineElement } from "./element.ts";
import { watchFences } from "./fences.ts";

if (defineElement()) watchFences();
