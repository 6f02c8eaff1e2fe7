import type { VNode } from 'preact';
import { message } from '../words/index.js';
import { Problem } from './api.js';
import { Waiting } from './parts/screen.js';
import { nameInRoute } from './saved/paths.js';
import { ColumnsScreen } from './screens/columns.js';
import { ExportScreen } from './screens/export.js';
import { FileScreen } from './screens/file.js';
import { FriendImportScreen } from './screens/friend-import.js';
import { FriendsScreen } from './screens/friends.js';
import { HistoryScreen } from './screens/history.js';
import { JobScreen } from './screens/job.js';
import { PeopleScreen } from './screens/people.js';
import { SavedImportScreen } from './screens/saved-import.js';
import { SavedListScreen } from './screens/saved-list.js';
import { UploadScreen } from './screens/upload.js';
import type { Words } from './words/index.js';

export type Section = Exclude<keyof Words['nav'], 'label' | 'language'>;

interface Route {
  /** What follows `#/`. It may hold one of `PARAMETERS`, whose value the screen gets. */
  path: string;
  /** A section's first route is its link in the menu. */
  section: Section;
  screen(parameter: string): VNode;
}

const PARAMETERS: Record<string, string> = {
  ':id': '([1-9]\\d{0,14})',
  ':name': '([^/]+)',
  ':upload': '([\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12})',
};

/** A new screen is a row here. */
const ROUTES: Route[] = [
  { path: '', section: 'import', screen: () => <UploadScreen /> },
  { path: 'uploads/:upload', section: 'import', screen: (id) => <FileScreen uploadId={id} /> },
  { path: 'uploads/:upload/columns', section: 'import', screen: (id) => <ColumnsScreen uploadId={id} /> },
  { path: 'jobs/:id', section: 'import', screen: (id) => <JobScreen id={id} /> },
  { path: 'saved', section: 'saved', screen: () => <SavedListScreen /> },
  { path: 'saved/:name', section: 'saved', screen: (name) => <SavedImportScreen name={nameInRoute(name)} /> },
  { path: 'friends', section: 'friends', screen: () => <FriendsScreen /> },
  { path: 'friends/:id', section: 'friends', screen: (id) => <FriendImportScreen id={id} /> },
  { path: 'people', section: 'people', screen: () => <PeopleScreen /> },
  { path: 'people/export', section: 'people', screen: () => <ExportScreen /> },
  { path: 'history', section: 'history', screen: () => <HistoryScreen /> },
];

export const MENU = ROUTES.filter(
  (route) => ROUTES.find(({ section }) => section === route.section) === route,
);

export function resolve(address: string): { section?: Section; screen: VNode } {
  for (const { path, section, screen } of ROUTES) {
    const found = new RegExp(`^${path.replace(/:\w+/, (name) => PARAMETERS[name] ?? name)}/?$`).exec(address);
    if (found) return { section, screen: screen(found[1] ?? '') };
  }
  return { screen: <Waiting problem={new Problem(message('not_found'))} /> };
}
