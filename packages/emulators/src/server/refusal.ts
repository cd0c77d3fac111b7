import type { RefusalKind } from "../types.ts";

export interface RefusalFields {
  /** 400 by default. */
  status?: number;
  code?: string;
  type?: string;
  param?: string;
  details?: Record<string, unknown>;
}

/** An error that the provider would send. Each API renders it in its own shape. */
export class Refusal extends Error {
  readonly kind: RefusalKind;
  readonly status: number;
  readonly fields: RefusalFields;

  constructor(kind: RefusalKind, message: string, fields: RefusalFields = {}) {
    super(message);
    this.kind = kind;
    this.status = fields.status ?? 400;
    this.fields = fields;
  }
}
