// build.py writes runtime.js, which names the folders of this release and of its Python.
export const RELEASE: string;
export const RUNTIME: string;
