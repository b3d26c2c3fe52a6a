-- Fills a table in memory, indexes it and queries it.
CREATE TABLE sales(id INTEGER PRIMARY KEY, customer TEXT, cents INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500000)
INSERT INTO sales SELECT i, 'customer ' || (i * 7919 % 50021), i % 9973 FROM n;
CREATE INDEX by_customer ON sales(customer);
SELECT customer, sum(cents) FROM sales GROUP BY customer ORDER BY 2 DESC LIMIT 5;
