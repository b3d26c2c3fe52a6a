// Makes short-lived objects at each tick, and keeps none.
setInterval(() => {
  const rows = Array.from({ length: 2000 }, (_, i) => ({ id: i, name: `row ${i}` }));
  JSON.parse(JSON.stringify(rows));
}, 5);
