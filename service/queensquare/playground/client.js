// How a view talks to the service, and shows what it asked and what went wrong.

class Problem extends Error {}

export function address(path, parameters = {}) {
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== "" && value !== false) url.searchParams.set(name, value);
  }
  return url.href;
}

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

// Gives a view its `act`. Each action gets an `ask`, and a newer action cancels an older one, so
// that a slow answer never overwrites a later one.
export function actionsOf(section) {
  const [curl, problem] = [".curl", ".problem"].map((name) => section.querySelector(name));
  let latest = null;

  return async function act(action) {
    const mine = (latest = Symbol());

    async function ask(path, parameters, { body, quietly } = {}) {
      const url = address(path, parameters);
      if (!quietly) {
        const data = body === undefined ? "" : ` --data-binary ${quoted(body)}`;
        curl.textContent = `curl ${quoted(url)}${data}`;
      }
      const response = await fetch(url, { method: body === undefined ? "GET" : "POST", body });
      const answer = await response.json();
      if (mine !== latest) throw new Problem("A newer action took over.");
      if (!response.ok) throw Object.assign(new Problem(answer.detail), { type: answer.type });
      return answer;
    }

    problem.textContent = "";
    section.ariaBusy = "true";
    try {
      await action(ask);
    } catch (error) {
      if (mine !== latest) return;
      const own = error instanceof Problem;
      problem.textContent = own ? error.message : `The request failed: ${error.message}`;
    } finally {
      if (mine === latest) section.ariaBusy = "false";
    }
  };
}
