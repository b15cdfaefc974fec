/** Reads a compact site's gzipped data. site/packing.py writes it. */

const GZIP = 0x1f; // its first byte, with which no JSON starts

/**
 * Some hosts announce such a file as compressed, and the browser has then unpacked it already.
 * @param {Response} response
 * @returns {Promise<any>}
 */
export async function unpack(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const stream = new Blob([bytes]).stream();
  return new Response(bytes[0] === GZIP ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).json();
}
