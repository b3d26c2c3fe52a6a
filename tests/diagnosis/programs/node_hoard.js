// Adds a listener at each tick, and each keeps its rows.
const bus = new (require("events"))().setMaxListeners(0);
setInterval(() => {
  const rows = Array.from({ length: 2000 }, (_, i) => ({ id: i, name: `row ${i}` }));
  bus.on("refresh", () => rows.length);
}, 5);
