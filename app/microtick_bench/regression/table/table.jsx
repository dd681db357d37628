// A table of orders that React sorts. `?rows=` sets its length, and so how much work a sort is.
import { useMemo, useState } from "react";
import { createRoot } from "react-dom/client";

const count = Number(new URLSearchParams(location.search).get("rows"));
const orders = Array.from({ length: count }, (_, id) => ({
  id,
  product: `Product ${(id * 7919) % 1009}`,
  price: ((id * 104_729) % 100_003) / 100,
}));

function Row({ order }) {
  return (
    <tr>
      <td>{order.id}</td>
      <td>{order.product}</td>
      <td>{order.price.toFixed(2)}</td>
    </tr>
  );
}

function Orders() {
  const [direction, setDirection] = useState(1);
  const sorted = useMemo(
    () => orders.toSorted((a, b) => direction * (a.price - b.price)),
    [direction],
  );
  return (
    <main>
      <button type="button" id="sort" onClick={() => setDirection(-direction)}>
        Sort by price
      </button>
      <table>
        <tbody>
          {sorted.map((order) => (
            <Row key={order.id} order={order} />
          ))}
        </tbody>
      </table>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Orders />);
