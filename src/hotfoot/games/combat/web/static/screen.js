import "/static/cthulhu/fields.js";
