import { preview, reviewSchema } from './schemas.js';

export const schemas = {
  Preview: preview,
  Proposal: preview.shape.proposal,
  ProposedMapping: preview.shape.proposal.shape.mappings.element,
  ProposedOptions: preview.shape.proposal.shape.options,
  Review: reviewSchema,
  Question: reviewSchema.shape.questions.element,
};
