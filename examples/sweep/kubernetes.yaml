# Runs a sweep as an indexed Job. It needs an image built from the Dockerfile beside it, and a
# ReadWriteMany volume claim named sweeps that holds cooling.yaml. Then: kubectl apply -f kubernetes.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: cooling
spec:
  completionMode: Indexed
  completions: 4 # the N of --shard auto/N
  parallelism: 4
  backoffLimitPerIndex: 2 # a pod that starts again skips its finished runs
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: mote
          image: mote:local # replace with the name that you pushed it under
          workingDir: /sweeps
          args:
            - sweep
            - cooling.yaml
            - --vary=materials.gas.restitution=0.8,0.9,1
            - --vary=seed=1..4
            - --stats=stats.csv
            - --dir=results
            - --threads=1
            - --shard=auto/4
          resources:
            requests: {cpu: "1", memory: 256Mi}
          volumeMounts:
            - {name: sweeps, mountPath: /sweeps}
      volumes:
        - name: sweeps
          persistentVolumeClaim: {claimName: sweeps}
