export { GloamError, type Issue } from '../core/errors.js';
export {
  type BehaviourOptions,
  type Condition,
  type ConditionDefinition,
  defineCondition,
  defineService,
  defineTask,
  type NodeMemory,
  type ParamDeclaration,
  type Service,
  type ServiceDefinition,
  type Task,
  type TaskDefinition,
  type TreeContext,
  type TreeEnvironment,
  type TreeStatus,
} from '../trees/behaviours.js';
export {
  type Blackboard,
  createBlackboard,
  type KeyDeclaration,
  type KeyDeclarations,
  type KeyType,
  validateBlackboard,
} from '../trees/blackboard.js';
export { createTreeBuilder, type GateOptions, type TreeBuilder, type Vocabulary } from '../trees/builder.js';
export type { CompareOperator } from '../trees/built-ins.js';
export { compileTree } from '../trees/compile.js';
export type { AbortMode, NodeOptions, Params, ServiceUse, TreeDefinition, TreeNode } from '../trees/definition.js';
export type { FailureCause, NodeStatus, NodeView, RejectedBranch, TreeExplanation } from '../trees/explain.js';
export type { TreeMemory } from '../trees/memory.js';
export type { Injection, Tree, TreeFault, TreeOptions } from '../trees/tree.js';
export { type ValidationOptions, validateTree } from '../trees/validate.js';
