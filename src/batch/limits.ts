/** What one project may take, unless the user says otherwise. */
export const defaultLimits = { seconds: 600, megabytes: 2_048 };
