// What adding, renaming, deleting and choosing the entry file do to a project, and how each is
// undone.

import type { FileData } from "../../files/data.ts";
import type { ProjectEdit } from "../../files/edit.ts";
import { ProjectFile } from "../../project/file.ts";
import type { Project } from "../../project/project.ts";
import type { Operation } from "./undo-history.ts";

/** All of `edit` but its changes of text; `undefined` if there is no more to it. */
export function fileOperationOf(project: Project, edit: ProjectEdit): Operation | undefined {
  if (edit.moves.length > 0) return moveOperation(project, edit.moves);
  if (edit.added) return addOperation(project, edit.added);
  const entry = edit.entry === undefined ? undefined : project.file(edit.entry);
  const created = edit.created ? [{ path: edit.created.name, text: edit.created.text }] : [];
  if (!entry) return created.length > 0 ? addOperation(project, created) : undefined;
  const files = created.map((data) => new ProjectFile(data));
  const before = project.entry;
  const choose = (file: ProjectFile | undefined) => {
    project.entry = file && project.has(file) ? file : undefined;
  };
  return {
    redo() {
      choose(entry);
      return restore(project, files);
    },
    undo() {
      choose(before);
      return remove(project, files);
    },
  };
}

export function removeOperation(project: Project, files: ProjectFile[]): Operation {
  const entry = files.find((file) => file === project.entry);
  return {
    redo: () => remove(project, files),
    undo() {
      const error = restore(project, files);
      if (entry && !error) project.entry = entry;
      return error;
    },
  };
}

function addOperation(project: Project, added: FileData[]): Operation {
  const files = added.map((data) => new ProjectFile(data));
  const replaced = added.flatMap(({ path }) => project.file(path) ?? []);
  const exchange = (going: ProjectFile[], coming: ProjectFile[]) => {
    const paths = coming.map(({ path }) => path);
    const error = pathConflict(project, paths, new Set([...going, ...coming]));
    return error ?? remove(project, going) ?? restore(project, coming);
  };
  return { redo: () => exchange(replaced, files), undo: () => exchange(files, replaced) };
}

function moveOperation(project: Project, moves: ProjectEdit["moves"]): Operation {
  const found = moves.flatMap(([from, to]) => {
    const file = project.file(from);
    return file ? [{ file, from, to }] : [];
  });
  const files = new Set(found.map(({ file }) => file));
  const move = (end: "from" | "to") => {
    const error = pathConflict(
      project,
      found.map((it) => it[end]),
      files,
    );
    if (!error) project.move(found.map((it) => [it.file, it[end]]));
    return error;
  };
  return { redo: () => move("to"), undo: () => move("from") };
}

function restore(project: Project, files: ProjectFile[]): string | undefined {
  const error = pathConflict(
    project,
    files.map(({ path }) => path),
    new Set(files),
  );
  if (!error) project.restore(files);
  return error;
}

function remove(project: Project, files: ProjectFile[]): undefined {
  project.remove(files.filter((file) => project.has(file)));
}

function pathConflict(
  project: Project,
  paths: string[],
  own: Set<ProjectFile>,
): string | undefined {
  const other = paths.map((path) => project.file(path)).find((file) => file && !own.has(file));
  return other && `Another file is now called \`${other.path}\`. Rename that one first.`;
}
