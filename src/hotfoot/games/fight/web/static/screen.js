// What a fight adds to the live table.

import "./fields.js";
import "./keys.js";
