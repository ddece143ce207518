// The bodies of the routes by which a person changes a task. docs/http.md describes them.

/** Names a task. With `task_id`, a request cannot reach another task that has since taken the slug. */
export interface TaskTarget {
  task: string;
  task_id?: string;
}

/** `GET file?task=&name=&archived=&digest=`: a file of an open or archived task. One that has not been written is empty. */
export interface FileView {
  /** Missing if the task's state cannot be read. */
  task?: { id: string; slug: string; title: string };
  digest: string;
  /** Left out if the request named this `digest`. */
  text?: string;
}
