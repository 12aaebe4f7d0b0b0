// anywidget 0.11 gives a widget's script two seconds to load. If it takes longer, as the last
// tables of a lesson do on a slow computer, the widget is drawn but drops every message from
// Python for ever. This finds such a widget, and connects it as an ordinary one is.

const HARMLESS = { content: { data: { method: "nothing" } } };

export async function reconnect(model) {
  const widget = await model.widget_manager?.get_model?.(model.get("_id"));
  if (!widget?.comm || !widget._handle_comm_msg) return;
  try {
    await widget._handle_comm_msg(HARMLESS);
  } catch {
    const ordinary = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget._handle_comm_msg = ordinary._handle_comm_msg.bind(widget);
    widget.comm.on_msg(widget._handle_comm_msg);
    widget.comm.send({ method: "request_state" }, {});
  }
}
