// The features' sentences and kinds of run, for tests of pure code, which load no feature whole.
import.meta.glob('../../features/*/{kind,words/index}.ts', { eager: true });
