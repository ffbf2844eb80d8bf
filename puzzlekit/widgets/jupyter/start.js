// What anywidget is given for each widget. It imports nothing: assets.py hands it the rest.
//
// anywidget allows a script two seconds to load. After that it silently drops every message from
// Python, so a widget on a slow laptop would never move. This file therefore loads without waiting
// for the others, and recovers if even it was late. The recovery calls anywidget's private
// `_handle_comm_msg`, so pyproject.toml bounds anywidget's version.

/**
 * @param {Promise<typeof import("./outputs.js")>} outputs
 * @param {Promise<{default: {render: (view: any) => unknown}}>} entry The widget's own file.
 */
export function widget(outputs, entry) {
  let listening;
  return {
    initialize({ model }) {
      const earlier = model.get("_outputs"); // A new widget has none yet.
      listening = recoverIfLate(model).catch(console.warn);
      const stop = outputs.then(({ keepOutputs }) => keepOutputs(model, earlier));
      return async () => (await stop)?.();
    },
    async render(view) {
      await listening;
      return (await entry).default.render(view);
    },
  };
}

/** Pass Python's messages straight to the plain widget class, and ask for the state that was missed. */
async function recoverIfLate(model) {
  const whole = await model.widget_manager.get_model(model.get("_id"));
  const nothing = { content: { data: {} } };
  const late = await whole._handle_comm_msg(nothing).then(() => false, () => true);
  if (!late || !whole.comm) return;
  const plainWidget = Object.getPrototypeOf(Object.getPrototypeOf(whole));
  await new Promise((caughtUp) => {
    whole.comm.on_msg(async (message) => {
      await plainWidget._handle_comm_msg.call(whole, message);
      if (message.content.data.state?._id) caughtUp(null);
    });
    whole.comm.send({ method: "request_state" });
  });
}
