// Signing in to a lab. The token is sent once, in exchange for a cookie that scripts cannot read.

import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Visitor } from "../../lab/routes.js";
import { ask, SIGNED_OUT, useAction, useAnswer } from "../api.js";
import { useTitle } from "../browser.js";
import { Field } from "../fields.js";
import { Card, Progress } from "../parts.js";

interface Known extends Visitor {
  readonly refresh: () => void;
}

const KnownVisitor = createContext<Known>({ name: null, public: false, refresh: () => {} });

export function useVisitor(): Known {
  return useContext(KnownVisitor);
}

export function SignIn(): VNode {
  useTitle("Sign in");
  const { refresh } = useVisitor();
  const [token, setToken] = useState("");
  const action = useAction(token);
  const signIn = (): void =>
    action.run("Signing in…", async () => {
      // A header cannot hold arbitrary characters. Encoding does not change a valid token.
      const sendable = encodeURIComponent(token.trim());
      await ask("lab/sign-in", {}, { Authorization: `Bearer ${sendable}` });
      refresh();
    });
  return (
    <Card title="Sign in">
      <form class="row filters" method="post" onSubmit={signIn}>
        <Field
          label="Token"
          type="password"
          autocomplete="current-password"
          required
          value={token}
          onInput={setToken}
        />
        <button class="primary">Sign in</button>
      </form>
      <Progress of={[action]} />
      <p class="muted">
        Whoever runs this lab makes one with <code>damarena lab token NAME</code>.
      </p>
    </Card>
  );
}

export function SignOut(): VNode {
  const { name, refresh } = useVisitor();
  const action = useAction(name);
  const signOut = (): void =>
    action.run("Signing out…", () => ask("lab/sign-out", {}).then(refresh));
  return (
    <>
      <span class="muted">{name}</span>
      <button onClick={signOut}>Sign out</button>
      <Progress of={[action]} />
    </>
  );
}

/** Shows its children if the visitor may read the lab, and otherwise asks for a token. */
export function ForReaders({ children }: { children: ComponentChildren }): VNode {
  const answer = useAnswer<Visitor>("lab/visitor");
  const { data: visitor, reload: refresh } = answer;
  useEffect(() => {
    addEventListener(SIGNED_OUT, refresh);
    return () => removeEventListener(SIGNED_OUT, refresh);
  }, []);
  if (visitor === undefined) return <Progress of={[answer]} />;
  return (
    <KnownVisitor.Provider value={{ ...visitor, refresh }}>
      {visitor.public || visitor.name !== null ? children : <SignIn />}
    </KnownVisitor.Provider>
  );
}
