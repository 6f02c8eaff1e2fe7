/** Gives each task's count by its name. One that fails does not cut the others short. */
export async function sideBySide<Input>(
  tasks: [name: string, task: (input: Input) => Promise<number>][],
  input: Input,
): Promise<Record<string, number>> {
  const counts = tasks.map(async ([name, task]) => [name, await task(input)]);
  await Promise.allSettled(counts);
  return Object.fromEntries(await Promise.all(counts));
}
