// What anywidget is given for each widget. It imports nothing: assets.py hands it the rest.
//
// anywidget allows a script two seconds to load. After that it drops every message from Python,
// for good and without a word. So this file is ready at once, and recovers if even it was late.

/**
 * @param {Promise<typeof import("./homes.js")>} homes
 * @param {Promise<{default: {render: (view: any) => unknown}}>} entry The widget's own file.
 */
export function widget(homes, entry) {
  let listening;
  return {
    initialize({ model }) {
      const earlier = model.get("_homes"); // A new widget has none yet.
      listening = recoverIfLate(model).catch(console.warn);
      const leave = homes.then(({ keepHomes }) => keepHomes(model, earlier));
      return async () => (await leave)?.();
    },
    async render(view) {
      await listening;
      return (await entry).default.render(view);
    },
  };
}

/** Let Python's messages go round anywidget, and ask for the state that was missed. */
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
