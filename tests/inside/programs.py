"""Random programs, each written out in Python and in JavaScript."""

import random

# Past five nested timers a browser adds 4 ms, and the order would depend on the machine's speed.
MOST_TIMERS = 4


class Program:
    """Every method returns the same piece twice, as (Python, JavaScript)."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = self.timers = 0
        self.functions = []
        self.promises = []  # those that the top level has made so far, and any later code may use
        python, javascript = ["gate = Promise(lambda *both: keys.extend(both))"], []
        javascript.append("const gate = new Promise((...both) => keys.push(...both));")
        self.promises.append("gate")
        for _ in range(self.random.randint(3, 7)):
            py, js = self.statement(3)
            name = f"p{self.number()}"
            made_py, made_js = self.promise(3)
            python += [py, f"{name} = {made_py}"]
            javascript += [f"{js};", f"const {name} = {made_js};"]
            self.promises.append(name)
        self.python = "\n".join(["keys = []", *(py for py, _ in self.functions), *python])
        self.javascript = "\n".join(
            ["const keys = [];", *(js for _, js in self.functions), *javascript]
        )

    def number(self):
        self.count += 1
        return self.count

    def function(self, depth, is_async=False):
        name = f"f{self.number()}"
        lines = [(f"log('{name}', x)",) * 2]
        for _ in range(self.random.randint(0, 2 + is_async) if depth > 0 else 0):
            if is_async and self.random.random() < 0.7:
                py, js = self.promise(depth - 1)
                said = f"log('{name} resumed', await "
                if self.random.random() < 0.5:
                    lines.append((f"{said}{py})", f"{said}{js})"))
                else:
                    caught = f"log('{name} caught', error)"
                    lines.append(
                        (
                            f"try: {said}{py})\n    except Exception as error: {caught}",
                            f"try {{ {said}{js}) }} catch (error) {{ {caught} }}",
                        )
                    )
            else:
                lines.append(self.statement(depth - 1))
        return name, lines

    def define(self, name, lines, is_async=False):
        prefix = "async " * is_async
        py = f"{prefix}def {name}(x=None):" + "".join(f"\n    {py}" for py, _ in lines)
        js = f"{prefix}function {name}(x) {{" + "".join(f"\n  {js};" for _, js in lines) + "\n}"
        self.functions.append((py, js))
        return name

    def callback(self, depth):
        return self.define(*self.function(depth))

    def handler(self, depth, is_async=None):
        """A function that may also throw, or return a promise."""
        if is_async is None:
            is_async = self.random.random() < 0.25
        name, lines = self.function(depth, is_async)
        ending = self.random.choice(["value", "value", "throw", "promise", "awaited"])
        if ending == "throw":
            lines.append((f"raise Exception('{name}')", f"throw Error('{name}')"))
        elif ending == "value" or depth <= 0:
            lines.append((f"return '{name}'",) * 2)
        else:
            word = "return await " if is_async and ending == "awaited" else "return "
            lines.append(tuple(word + text for text in self.promise(depth - 1)))
        return self.define(name, lines, is_async)

    def statement(self, depth):
        kind = self.random.choice(["microtask", "microtask", "timer", "promise", "promise", "gate"])
        if kind == "timer" and self.timers < MOST_TIMERS:
            self.timers += 1
            fn = self.callback(depth)
            return f"loop.set_timeout({fn})", f"setTimeout({fn})"
        if kind == "microtask":
            fn = self.callback(depth)
            return f"loop.queue_microtask({fn})", f"queueMicrotask({fn})"
        if kind == "gate":
            return self.decision("keys[0]", "keys[1]", depth)
        return self.promise(depth)

    def decision(self, resolve, reject, depth):
        kind, n = self.random.choice(["value", "promise", "reject"]), self.number()
        if kind == "reject":
            return f"{reject}(Exception('e{n}'))", f"{reject}(Error('e{n}'))"
        if kind == "promise":
            return tuple(f"{resolve}({text})" for text in self.promise(depth - 1))
        return (f"{resolve}({n})",) * 2

    def promise(self, depth):
        kinds = ["value", "value", "reject", "earlier", "earlier", "api"]
        if depth > 0:
            kinds += ["then"] * 4 + ["both", "catch", "catch", "finally", "all", "wrap", "new"]
            kinds += ["spawn"] * 3 + ["timer"] * (self.timers < MOST_TIMERS)
        n = self.number()
        match self.random.choice(kinds):
            case "value":
                return (f"Promise.resolve({n})",) * 2
            case "reject":
                return f"Promise.reject(Exception('e{n}'))", f"Promise.reject(Error('e{n}'))"
            case "earlier":
                return (self.random.choice(self.promises),) * 2
            case "api":
                ticks = self.random.randint(0, 3)
                return f"Promise.call(api, 'after', {ticks})", f"api.after({ticks})"
            case "timer":
                self.timers += 1
                return (
                    "Promise(lambda ok, _: loop.set_timeout(ok))",
                    "new Promise((ok) => setTimeout(ok))",
                )
            case "new":
                py, js = self.decision("ok", "no", depth)
                return f"Promise(lambda ok, no: {py})", f"new Promise((ok, no) => {js})"
            case "spawn":
                fn = self.handler(depth, is_async=True)
                return f"loop.spawn({fn}())", f"{fn}()"
            case "wrap":
                return tuple(f"Promise.resolve({text})" for text in self.promise(depth - 1))
            case "all":
                items = [self.promise(depth - 1) for _ in range(self.random.randint(0, 3))]
                items += [(str(n),) * 2] * self.random.randint(0, 1)
                return tuple(f"Promise.all([{', '.join(i[k] for i in items)}])" for k in (0, 1))
            case kind:
                py, js = self.promise(depth - 1)
                fn = self.handler(depth - 1)
                if kind == "finally":
                    return f"{py}.finally_({fn})", f"{js}.finally({fn})"
                call = f"then({fn}, {self.handler(0)})" if kind == "both" else f"{kind}({fn})"
                return f"{py}.{call}", f"{js}.{call}"
