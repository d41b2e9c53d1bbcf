// The entry of embed.js: the element, and code fences as elements. All else loads on demand.

import { watchFences } from "./code-fences.ts";
import { defineElement } from "./element.ts";

if (defineElement()) watchFences();
