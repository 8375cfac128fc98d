import { isObject } from './kinds.js';

const SECRET_KEY =
  /(?:headers?|authorization|cookies?|cookiejar|password|passwd|passphrase|secret|token|credentials?|(?:api|access|secret|private)[-_]?key)$|^(?:auth|pass|pwd|jwt|bearer)$/i;
const REQUEST_KEY = /^_*(?:config|req|request|options|request_?(?:options|config)|init|agent|proxy)$/i;
const REQUEST_PARTS = ['headers', 'header', 'url', 'uri', 'href', 'baseURL', 'hostname', 'host', 'auth'];
const USER_INFO = /(?<=:\/\/)[^\s/?#]*@/g;
const SECRET_PARAMETER = /([?&][\w-]{0,40}(?:key|token|secret|password|signature|sig|auth|credential)=)[^\s&#"')]+/gi;
const AUTHORIZATION = /\b(Bearer|Basic) (?=[a-z]{0,64}[A-Z\d_.-])[\w.~+/-]{16,}=*/g;

/** Whether a field within an error is a credential, or the description of a request, which may hide one anywhere. */
export function holdsCredentials(key: string, value: unknown): boolean {
  if (SECRET_KEY.test(key)) return typeof value !== 'boolean';
  return REQUEST_KEY.test(key) && isObject(value) && REQUEST_PARTS.some((part) => part in value);
}

/** Masks the credentials that HTTP clients quote in messages and URLs. */
export function maskCredentials(text: string): string {
  return text.replace(USER_INFO, '***@').replace(SECRET_PARAMETER, '$1***').replace(AUTHORIZATION, '$1 ***');
}
