// What the site's page and its worker send each other.
export type Request = { method: string; address: string; body: Uint8Array };

export type Reply = {
  ok: boolean;
  status: number;
  /** The screen that a redirect led to. */
  address: string;
  text: string;
  /** A download, in the place of the text. */
  file?: { bytes: Uint8Array<ArrayBuffer>; type: string; name: string };
  isRedirected?: boolean;
  isStorageLost?: boolean;
};
