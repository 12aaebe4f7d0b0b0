// The one kernel that all lessons share. It has a session of its own, by which every tab finds it.

export class CourseKernel {
  constructor(sessions, course) {
    this.sessions = sessions;
    this.course = course;
    this.connecting = null;
    /** Hears that another tab has cleared the kernel for its own lesson. */
    this.onTaken = () => {};
  }

  async connection() {
    const before = this.connecting;
    const session = await before?.catch(() => null);
    if (this.connecting === before && !usable(session?.kernel)) {
      session?.dispose();
      this.connecting = this.connect();
    }
    return (await this.connecting).kernel;
  }

  async connect() {
    const session = await this.sessions.startNew(
      { ...this.course.session, kernel: { name: "python3" } },
      // Only one connection to a kernel may carry widgets, and that is the lesson's.
      { kernelConnectionOptions: { handleComms: false } },
    );
    session.kernel.iopubMessage.connect((kernel, { content, parent_header }) => {
      const theirs = parent_header.session !== kernel.clientId;
      if (theirs && content.code === this.course.prelude) this.onTaken();
    });
    return session;
  }

  async preload() {
    await request(await this.connection(), this.course.preload).done;
  }

  /** Close the last lesson's tables and forget its names. Gives the kernel's id. */
  async clear() {
    const kernel = await this.connection();
    await request(kernel, this.course.prelude).done;
    return kernel.id;
  }

  async noteReading(place) {
    // A string in JSON is one in Python too.
    const message = JSON.stringify(JSON.stringify(place));
    await request(await this.connection(), `${this.course.noteReading}(${message})`).done;
  }

  async standing() {
    const future = request(await this.connection(), this.course.standing);
    let standing = null;
    future.onIOPub = ({ content }) => {
      standing ??= content.data?.["application/json"];
    };
    await future.done;
    return standing;
  }
}

const request = (kernel, code) =>
  kernel.requestExecute({ code, store_history: false, stop_on_error: false });

const usable = (kernel) =>
  kernel && !kernel.isDisposed && kernel.status !== "dead" && !wasCutOff(kernel);

// A new connection is "connecting" too, but has not heard its kernel's status yet.
const wasCutOff = ({ connectionStatus, status }) =>
  connectionStatus === "disconnected" ||
  (connectionStatus === "connecting" && status !== "unknown");
